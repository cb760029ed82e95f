name: daemon-cancels-own-reservation
description: A DaemonSet pod needs the node that another pod of its own application has reserved.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
nodes:
- {name: node, cpu: 3}
- {name: small, count: 2, cpu: 1}
steps:
- at: 0s
  submit: {name: holder, queue: root.a, cpu: 2, duration: 14s}
- at: 4s
  submit: {name: large, app: both, queue: root.a, cpu: 2}
- at: 10s
  submit: {name: agent, app: both, queue: root.a, cpu: 1, daemon: true, node: node-0}
settle: 10s
outcome:
- {pods: agent-0, state: running}
- {pods: large-0, state: running}
