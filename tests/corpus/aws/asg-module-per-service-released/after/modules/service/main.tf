variable "name" {}
variable "release" {}
variable "priority" {}
variable "listener_arn" {}
variable "vpc_id" {}
variable "subnet_ids" {}
variable "template_id" {}

resource "aws_lb_target_group" "this" {
  name     = var.name
  port     = 8080
  protocol = "HTTP"
  vpc_id   = var.vpc_id
}

resource "aws_lb_listener_rule" "this" {
  listener_arn = var.listener_arn
  priority     = var.priority

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.this.arn
  }

  condition {
    path_pattern {
      values = ["/${var.name}/*"]
    }
  }
}

resource "aws_autoscaling_group" "this" {
  name                = "${var.name}-${var.release}"
  min_size            = 2
  max_size            = 4
  vpc_zone_identifier = var.subnet_ids
  target_group_arns   = [aws_lb_target_group.this.arn]
  min_elb_capacity    = 2

  launch_template {
    id      = var.template_id
    version = "$Latest"
  }

  lifecycle {
    create_before_destroy = true
  }
}

removed {
  from = aws_autoscaling_attachment.this

  lifecycle {
    destroy = false
  }
}
