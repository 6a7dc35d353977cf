Parameters:
  Vpc:
    Type: AWS::EC2::VPC::Id
  Subnets:
    Type: List<AWS::EC2::Subnet::Id>
Resources:
  Front:
    Type: AWS::ElasticLoadBalancingV2::LoadBalancer
    Properties:
      Subnets: !Ref Subnets
  Pool:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: !Ref Vpc
      Port: 8080
      Protocol: HTTP
      Targets:
        - Id: !Ref Blue
        - Id: !Ref Green
  Http:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Properties:
      LoadBalancerArn: !Ref Front
      Port: 80
      Protocol: HTTP
      DefaultActions:
        - Type: forward
          TargetGroupArn: !Ref Pool
  Blue:
    Type: AWS::EC2::Instance
    Properties:
      ImageId: ami-0aaaaaaaaaaaaaaaa
      InstanceType: t3.small
  Green:
    Type: AWS::EC2::Instance
    Properties:
      ImageId: ami-0aaaaaaaaaaaaaaaa
      InstanceType: t3.small
