name: ask-meets-failed-application
description: >-
  A Hard gang fails when its last placeholder goes, just as the shim, which slow calls have held up, sends it two more asks. It is a race.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 2s}
      queues:
      - {name: a}
nodes:
- {name: node, cpu: 2}
steps:
- at: 0s
  submit: {name: holder, queue: root.a, cpu: 1}
- at: 0s
  submit: {name: fill, queue: root.a, cpu: 1, gang: {group: h, minMember: 2, timeout: 10s, style: Hard}}
- at: 5s
  resize: {pods: '*', cpu: 2}
- at: 10s
  submit: {name: extra, app: fill, queue: root.a, count: 2, cpu: 0, gang: {minMember: 2, timeout: 10s, style: Hard}}
- after: {event: pod.bind, delay: 10s}
  removeNode: {node: node-0}
faults:
- {point: pod.bind, effect: delay, delay: 5s, times: 5}
- {point: pod.delete, effect: delay, delay: 5s, times: 1}
expect:
- {rule: scheduler-crashed, because: refuse-ask-of-failed-app, sometimes: true}
- {rule: pod-lost, because: fail-late-pods, sometimes: true}
