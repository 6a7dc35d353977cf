Parameters:
  Vpc:
    Type: AWS::EC2::VPC::Id
  Subnets:
    Type: List<AWS::EC2::Subnet::Id>
Resources:
  Pool:
    Type: AWS::ElasticLoadBalancingV2::TargetGroup
    Properties:
      VpcId: !Ref Vpc
      Port: 8080
      Protocol: HTTP
  Api:
    Type: AWS::ElasticLoadBalancingV2::ListenerRule
    Properties:
      ListenerArn: !ImportValue shared-listener
      Priority: 10
      Conditions:
        - Field: path-pattern
          Values: [/api/*]
      Actions:
        - Type: forward
          TargetGroupArn: !Ref Pool
  Image:
    Type: AWS::EC2::LaunchTemplate
    Properties:
      LaunchTemplateData:
        ImageId: ami-0bbbbbbbbbbbbbbbb
        InstanceType: t3.small
  Fleet:
    Type: AWS::AutoScaling::AutoScalingGroup
    UpdatePolicy:
      AutoScalingRollingUpdate:
        MaxBatchSize: 2
        WaitOnResourceSignals: true
        PauseTime: PT10M
    Properties:
      MinSize: "2"
      MaxSize: "8"
      DesiredCapacity: "2"
      VPCZoneIdentifier: !Ref Subnets
      TargetGroupARNs: [!Ref Pool]
      LaunchTemplate:
        LaunchTemplateId: !Ref Image
        Version: !GetAtt Image.LatestVersionNumber
