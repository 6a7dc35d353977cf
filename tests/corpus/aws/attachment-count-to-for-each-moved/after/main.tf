resource "aws_lb_target_group" "web" {
  name        = "web"
  port        = 8080
  protocol    = "HTTP"
  vpc_id      = aws_vpc.main.id
  target_type = "ip"
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.front.arn
  port              = 80
  protocol          = "HTTP"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

variable "addresses" {
  default = ["10.40.0.11", "10.40.0.12"]
}

resource "aws_lb_target_group_attachment" "web" {
  for_each         = toset(var.addresses)
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = each.key
}

moved {
  from = aws_lb_target_group_attachment.web[1]
  to   = aws_lb_target_group_attachment.web["10.40.0.11"]
}

moved {
  from = aws_lb_target_group_attachment.web[2]
  to   = aws_lb_target_group_attachment.web["10.40.0.12"]
}
