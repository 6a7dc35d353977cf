variable "group" {}
variable "pool" {}

data "aws_lb_target_group" "this" {
  name = var.pool
}

resource "aws_autoscaling_attachment" "this" {
  autoscaling_group_name = var.group
  lb_target_group_arn    = data.aws_lb_target_group.this.arn
}
