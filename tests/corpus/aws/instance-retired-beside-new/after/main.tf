resource "aws_lb_target_group" "web" {
  name     = "web"
  port     = 8080
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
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

resource "aws_instance" "next" {
  ami           = "ami-03cf127a"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

resource "aws_lb_target_group_attachment" "next" {
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = aws_instance.next.id
}
