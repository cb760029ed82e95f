apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata:
  name: report
spec:
  type: Scala
  mode: cluster
  driver:
    cores: 1
    memory: 2g
    labels: {queue: root.spark-prod}
  executor:
    instances: 3
    cores: 1
    memory: 4g
    labels: {queue: root.spark-prod}
