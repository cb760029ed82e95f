name: node-returns-during-placement
description: >-
  A Node is deleted and created again while slow deletes hold up the shim, and the core has picked it for a placeholder. It is a race.
  On about a third of the seeds it ends otherwise, and the run fails for another known defect, such as YUNIKORN-3375.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: a}
nodes:
- {name: node, count: 3, cpu: 2}
steps:
- at: 0s
  submit: {name: first, queue: root.a, count: 3, cpu: 1, gang: {minMember: 3, style: Soft}}
- at: 4s
  submit: {name: second, queue: root.a, cpu: 1, gang: {minMember: 1, style: Soft}}
- at: 6s
  removeNode: {node: node-0}
- at: 8s
  submit: {name: extra, queue: root.a, cpu: 1}
- at: 10s
  flap: {node: node-1, down: 1s}
- after: {event: pod.bind, delay: 5s}
  finish: {pods: '*'}
faults:
- {point: pod.delete, effect: delay, delay: 5s, times: 2}
- {point: node.watch, effect: delay, delay: 5s, times: 1}
- {point: pod.watch, times: 1}
settle: 10s
expect:
- {rule: scheduler-crashed, because: place-on-current-node, sometimes: true}
