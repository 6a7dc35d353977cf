resource "aws_instance" "web" {
  count         = 2
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

resource "aws_elb" "front" {
  name      = "shop-classic"
  subnets   = aws_subnet.app[*].id
  instances = aws_instance.web[*].id

  listener {
    lb_port           = 80
    lb_protocol       = "http"
    instance_port     = 8080
    instance_protocol = "http"
  }

  health_check {
    target              = "HTTP:8080/up"
    interval            = 10
    timeout             = 5
    healthy_threshold   = 2
    unhealthy_threshold = 2
  }
}
