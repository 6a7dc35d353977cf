data "aws_lb" "front" {
  name = "shop"
}

data "aws_lb_listener" "http" {
  load_balancer_arn = data.aws_lb.front.arn
  port              = 80
}

resource "aws_lb_target_group" "web" {
  name        = "web"
  port        = 8080
  protocol    = "HTTP"
  vpc_id      = data.aws_lb.front.vpc_id
  target_type = "ip"
}

resource "aws_lb_listener_rule" "api" {
  listener_arn = data.aws_lb_listener.http.arn
  priority     = 10

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }

  condition {
    host_header {
      values = ["api.shop.test"]
    }
  }
}

resource "aws_ecs_cluster" "main" {
  name = "shop"
}

module "service" {
  source     = "./modules/service"
  name       = "api"
  cluster    = aws_ecs_cluster.main.id
  subnet_ids = data.aws_lb.front.subnets
  pools      = [aws_lb_target_group.web.arn]
  depends_on = [aws_lb_listener_rule.api]
}
