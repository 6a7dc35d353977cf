variable "name" {}
variable "vpc_id" {}
variable "subnet_ids" {}
variable "template_id" {}

resource "aws_lb_target_group" "this" {
  name     = var.name
  port     = 8080
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_autoscaling_group" "this" {
  name                = var.name
  min_size            = 2
  max_size            = 4
  vpc_zone_identifier = var.subnet_ids
  target_group_arns   = [aws_lb_target_group.this.arn]

  launch_template {
    id      = var.template_id
    version = "$Latest"
  }
}

output "pool" {
  value = aws_lb_target_group.this.arn
}
