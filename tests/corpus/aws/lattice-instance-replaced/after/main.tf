resource "aws_vpclattice_service" "shop" {
  name = "shop"
}

resource "aws_vpclattice_target_group" "web" {
  name = "web"
  type = "INSTANCE"

  config {
    port             = 8080
    protocol         = "HTTP"
    protocol_version = "HTTP1"
    vpc_identifier   = aws_vpc.main.id
  }
}

resource "aws_vpclattice_listener" "http" {
  name               = "http"
  protocol           = "HTTP"
  port               = 80
  service_identifier = aws_vpclattice_service.shop.id

  default_action {
    forward {
      target_groups {
        target_group_identifier = aws_vpclattice_target_group.web.id
        weight                  = 100
      }
    }
  }
}

resource "aws_instance" "web" {
  ami           = "ami-03cf127a"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

resource "aws_vpclattice_target_group_attachment" "web" {
  target_group_identifier = aws_vpclattice_target_group.web.id

  target {
    id   = aws_instance.web.id
    port = 8080
  }
}
