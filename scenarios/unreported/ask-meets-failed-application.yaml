name: ask-meets-failed-application
description: >-
  A Hard gang fails when its last placeholder goes, just as the shim, which a slow bind has held up, sends it an ask. The ask reserves
  the node, and a DaemonSet pod then cancels that reservation. It is a race.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
nodes:
- {name: node, cpu: 3}
steps:
- at: 0s
  submit: {name: fill, queue: root.a, cpu: 2, gang: {minMember: 2, timeout: 5s, style: Hard}}
- at: 5s
  submit: {name: daemon, queue: root.a, cpu: 1, daemon: true, node: node-0}
- at: 5s
  resize: {pods: fill-*, cpu: 3}
- at: 10s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
- after: {event: pod.create, delay: 5s}
  delete: {pods: '[ft]*'}
faults:
- {point: pod.bind, delay: 5s, status: 429, retryAfter: 5s, times: 1}
expect:
- {rule: scheduler-crashed, because: refuse-ask-of-failed-app, sometimes: true}
