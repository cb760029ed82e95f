description: Placeholders have the size of their task group. These are too large for the node, so the gang fails although its members would fit.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
nodes: [{name: node, cpu: 3, memory: 1Gi}, {name: tiny, cpu: 1, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: job, queue: root.a, count: 2, cpu: 1, gang: {style: Hard, timeout: 5s, cpu: 2}}}
