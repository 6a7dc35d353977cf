resource "aws_lb" "front" {
  name    = "green"
  subnets = aws_subnet.app[*].id
}
