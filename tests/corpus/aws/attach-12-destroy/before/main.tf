resource "aws_lb_target_group" "port" {
  for_each = toset([for port in range(9000, 9012) : tostring(port)])
  name     = "port-${each.key}"
  port     = each.key
  protocol = "HTTP"
  vpc_id   = aws_vpc.main.id
}

resource "aws_autoscaling_group" "web" {
  name                = "web"
  min_size            = 2
  max_size            = 4
  vpc_zone_identifier = aws_subnet.app[*].id

  launch_template {
    id      = aws_launch_template.app.id
    version = "$Latest"
  }
}

resource "aws_autoscaling_attachment" "port" {
  for_each               = aws_lb_target_group.port
  autoscaling_group_name = aws_autoscaling_group.web.name
  lb_target_group_arn    = each.value.arn
}
