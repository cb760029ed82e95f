name: anti-affinity-to-victim
description: An ask has anti-affinity to the very pod that it could evict. The shim judges that with the victim still there.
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
  submit: {name: low, queue: root.low, cpu: 2, labels: {role: noisy}}
- at: 6s
  submit: {name: high, queue: root.high, cpu: 2, podAntiAffinity: [{selector: role=noisy}]}
expect:
- {rule: ask-starved, because: YUNIKORN-3464}
