name: replaced-pod-leaks
description: A pod is deleted and created again while the watch is down. The old one is never released.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: a, queue: root.a, cpu: 1, recreate: true}
- at: 7s
  delete: {pods: a-*}
faults:
- {point: pod.watch, from: 6s, delay: 2s, times: 1}
settle: 15s
expect:
- {rule: phantom-allocation, because: handle-replaced-pod}
- {rule: shim-cache-stale, because: handle-replaced-pod, sometimes: true}
