resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.front.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type = "fixed-response"

    fixed_response {
      content_type = "text/plain"
      status_code  = "404"
    }
  }
}

module "fleet" {
  source      = "./modules/fleet"
  vpc_id      = aws_vpc.main.id
  subnet_ids  = aws_subnet.app[*].id
  template_id = aws_launch_template.app.id
}

resource "aws_lb_listener_rule" "cart" {
  listener_arn = aws_lb_listener.http.arn
  priority     = 10

  action {
    type             = "forward"
    target_group_arn = module.fleet.pool
  }

  condition {
    path_pattern {
      values = ["/cart/*"]
    }
  }
}
