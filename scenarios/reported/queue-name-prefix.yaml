name: queue-name-prefix
description: A queue's name is a prefix of its sibling's, so it loses a pod although it is within its guarantee.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: team, resources: {guaranteed: {vcore: 4}}}
      - {name: team2, resources: {guaranteed: {vcore: 2}}}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: team, queue: root.team, count: 4, cpu: 1}
- at: 6s
  submit: {name: other, queue: root.team2, cpu: 1}
settle: 10s
expect:
- {rule: victim-below-guarantee, because: YUNIKORN-3500}
