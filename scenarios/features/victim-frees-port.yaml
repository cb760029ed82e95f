name: victim-frees-port
description: The victim that an ask needs is the one with its host port.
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
steps:
- at: 0s
  submit: {name: driver, app: low, queue: root.low, cpu: 1}
- at: 3s
  submit: {name: holder, app: low, queue: root.low, cpu: 1, hostPorts: [8080]}
- at: 6s
  submit: {name: high, queue: root.high, cpu: 1, hostPorts: [8080]}
require: [preemption]
outcome:
- {pods: holder-0, state: deleted}
- {evictions: 1}
