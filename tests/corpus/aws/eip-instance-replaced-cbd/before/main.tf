resource "aws_eip" "web" {
  domain = "vpc"
}

resource "aws_instance" "web" {
  ami           = "ami-12c6146b"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}

resource "aws_eip_association" "web" {
  allocation_id       = aws_eip.web.id
  instance_id         = aws_instance.web.id
  allow_reassociation = true

  lifecycle {
    create_before_destroy = true
  }
}
