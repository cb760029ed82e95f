description: A backfill has the whole cluster when the nightly report starts.
queues: values.yaml
nodes:
- {name: node, count: 2, cpu: 4, memory: 32Gi}
steps:
- at: 0s
  apply: job.yaml
- at: 10s
  apply: spark.yaml
