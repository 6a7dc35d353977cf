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
  Http:
    Type: AWS::ElasticLoadBalancingV2::Listener
    Properties:
      LoadBalancerArn: !Ref Front
      Port: 80
      Protocol: HTTP
      DefaultActions:
        - Type: forward
          TargetGroupArn: !Ref Pool
  Image:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        ImageId: ami-0aaaaaaaaaaaaaaaa
        InstanceType: t3.small
  Fleet:
    Type: AWS::AutoScaling::AutoScalingGroup
    Properties:
      MinSize: "2"
      MaxSize: "8"
      DesiredCapacity: "2"
      VPCZoneIdentifier: !Ref Subnets
      TargetGroupARNs: [!Ref Pool]
      LaunchTemplate:
        LaunchTemplateId: !Ref Image
        Version: !GetAtt Image.LatestVersionNumber
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: https://templates.example.com/child-1.yaml
