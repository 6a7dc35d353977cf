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

module "service" {
  source = "./modules/service"
  for_each = {
    cart   = { priority = 10, release = "r2" }
    search = { priority = 20, release = "r1" }
  }

  name         = each.key
  release      = each.value.release
  priority     = each.value.priority
  listener_arn = aws_lb_listener.http.arn
  vpc_id       = aws_vpc.main.id
  subnet_ids   = aws_subnet.app[*].id
  template_id  = aws_launch_template.app.id
}
