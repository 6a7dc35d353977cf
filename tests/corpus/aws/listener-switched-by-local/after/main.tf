variable "green" {
  default = true
}

module "blue" {
  source      = "./modules/stack"
  name        = "blue"
  vpc_id      = aws_vpc.main.id
  subnet_ids  = aws_subnet.app[*].id
  template_id = aws_launch_template.app.id
}

module "green" {
  source      = "./modules/stack"
  count       = var.green ? 1 : 0
  name        = "green"
  vpc_id      = aws_vpc.main.id
  subnet_ids  = aws_subnet.app[*].id
  template_id = aws_launch_template.app.id
}

locals {
  live = try(module.green[0].pool, module.blue.pool)
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.front.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = local.live
  }
}
