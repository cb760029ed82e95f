name: changes-in-place
description: A node grows and is tainted, a pod shrinks, another fails, and a victim lingers.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: node, cpu: 2, memory: 64Gi}
- {name: spare, cpu: 1, memory: 64Gi, taints: [broken]}
steps:
- at: 0s
  submit: {name: big, queue: root.low, cpu: 2}
- at: 3s
  submit: {name: small, queue: root.low, count: 3, cpu: 1, controller: ReplicaSet}
- at: 8s
  resize: {pods: big-0, cpu: 1}
- at: 11s
  editNode: {node: node-0, cpu: 3}
- at: 14s
  editNode: {node: spare-0, taints: [], labels: {state: mended}}
- at: 17s
  fail: {pods: small-0}
- at: 22s
  linger: {pods: '*', for: 10s}
- at: 23s
  submit: {name: high, queue: root.high, cpu: 1, selector: {state: mended}}
require: [preemption]
outcome:
- {pods: big-0, state: running}
- {pods: small-0, state: failed}
- {pods: small-*, state: running, count: 2}
- {pods: high-0, state: running}
- {evictions: 1}
