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

resource "aws_lb_target_group" "service" {
  for_each = toset(["cart", "search"])
  name     = each.key
  port     = 8080
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
}

resource "aws_lb_listener_rule" "service" {
  for_each     = aws_lb_target_group.service
  listener_arn = aws_lb_listener.http.arn
  priority     = each.key == "cart" ? 10 : 20

  action {
    type             = "forward"
    target_group_arn = each.value.arn
  }

  condition {
    path_pattern {
      values = ["/${each.key}/*"]
    }
  }
}

resource "aws_instance" "cart" {
  ami           = "ami-03cf127a"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

resource "aws_instance" "search_a" {
  ami           = "ami-03cf127a"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

resource "aws_instance" "search_b" {
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

locals {
  targets = {
    one   = { service = "cart", id = aws_instance.cart.id }
    two   = { service = "search", id = aws_instance.search_a.id }
    three = { service = "search", id = aws_instance.search_b.id }
  }
}

resource "aws_lb_target_group_attachment" "target" {
  for_each         = local.targets
  target_group_arn = aws_lb_target_group.service[each.value.service].arn
  target_id        = each.value.id
}
