resource "aws_eip" "web" {
  domain   = "vpc"
  instance = aws_instance.web.id
}

resource "aws_instance" "web" {
  ami           = "ami-03cf127a"
  instance_type = "t3.small"
  subnet_id     = aws_subnet.app[0].id
}
