name: port-holder-never-evicted
description: A node has room, but a pod that may be evicted holds the host port that the ask needs. No victim is looked for.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, cpu: 1, hostPorts: [8080]}
- at: 6s
  submit: {name: high, queue: root.high, cpu: 1, hostPorts: [8080]}
expect:
- {rule: ask-starved, because: preempt-for-predicates}
