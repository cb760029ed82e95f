description: After an ask that fits nowhere, an application backs off for 15s. Another takes the room before its small pod is tried.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, properties: {application.unschedasks.backoff: '1', application.unschedasks.backoff.delay: 15s}}
nodes: [{name: node, cpu: 2, memory: 1Gi}]
steps:
- {at: 0s, submit: {name: picky, app: job, queue: root.a, count: 2, cpu: 1, priority: 10, selector: {disk: none}}}
- {at: 5s, submit: {name: small, app: job, queue: root.a, cpu: 1}}
- {at: 11s, delete: {pods: picky-*}}
- {at: 12s, submit: {name: other, queue: root.a, cpu: 2}}
