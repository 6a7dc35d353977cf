Parameters:
  Subnets:
    Type: List<AWS::EC2::Subnet::Id>
Resources:
  Front:
    Type: AWS::ElasticLoadBalancing::LoadBalancer
    Properties:
      Subnets: !Ref Subnets
      Listeners:
        - LoadBalancerPort: "80"
          InstancePort: "8080"
          Protocol: HTTP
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
      LoadBalancerNames: [!Ref Front]
      LaunchTemplate:
        LaunchTemplateId: !Ref Image
        Version: !GetAtt Image.LatestVersionNumber
