name: reload-behind-slow-bind
description: >-
  A pod is updated during its slow bind, and a reload adds a queue. An application that comes 5 s later finds no such queue.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: old}
nodes:
- {name: node}
steps:
- at: 0s
  submit: {name: first, queue: root.old}
- after: {event: pod.bind}
  update: {pods: first-*}
- at: 5s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: old}
          - {name: new}
- at: 10s
  submit: {name: second, queue: root.new}
faults:
- {point: pod.bind, effect: delay, delay: 10s, times: 1}
expect:
- {rule: rejected-without-cause, because: stall-during-slow-call, sometimes: true}
