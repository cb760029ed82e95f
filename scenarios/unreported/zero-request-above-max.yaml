name: zero-request-above-max
description: >-
  A resize takes a parent above its max. A pod that asks for no CPU passes the check of headroom, and is turned down when it is booked.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: team, resources: {max: {vcore: 1}}, queues: [{name: jobs}]}
nodes:
- {name: node, cpu: 2}
steps:
- at: 0s
  submit: {name: grown, queue: root.team.jobs, cpu: 1}
- at: 5s
  resize: {pods: grown-*, cpu: 2}
- at: 5s
  submit: {name: tiny, queue: root.team.jobs, cpu: 0}
expect:
- {rule: fitting-ask-waits, because: book-zero-request, sometimes: true}
