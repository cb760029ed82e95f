name: application-backs-off
description: After one ask that fits no node, an application is left alone for 6 s, though a node that it fits has come.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: a
        properties: {application.unschedasks.backoff: '1', application.unschedasks.backoff.delay: 6s}
nodes:
- {name: small, count: 4, cpu: 1}
steps:
- at: 0s
  submit: {name: job, queue: root.a, count: 3, cpu: 2}
- at: 5s
  addNodes: {name: large, cpu: 6}
settle: 15s
outcome:
- {pods: job-*, state: running}
