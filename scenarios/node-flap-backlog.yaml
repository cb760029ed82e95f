name: node-flap-backlog
description: >-
  One Node flaps while a queue at its max has pods waiting. The core forgets that node's pods, and places more.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low, resources: {guaranteed: {vcore: 4}, max: {vcore: 8}}}
      - {name: high, resources: {guaranteed: {vcore: 8}, max: {vcore: 16}}}
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 12, cpu: 1, memory: 1Gi}
- at: 7s
  flap: {node: node-0, down: 1s}
settle: 20s
expect:
- {rule: queue-over-max, because: YUNIKORN-3375}
- {rule: allocation-missing, because: YUNIKORN-3375}
