name: shared-guarantee-storm
description: Two leaves only share their parent's guarantee. Their re-created pods evict each other without end.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        resources: {guaranteed: {vcore: 1}}
        queues: [{name: a}, {name: b}]
nodes:
- {name: node, count: 1, cpu: 1, memory: 64Gi}
steps:
- at: 0s
  submit: {name: a, queue: root.p.a, cpu: 1, recreate: true}
- at: 4s
  submit: {name: b, queue: root.p.b, cpu: 1, recreate: true}
settle: 10s
expect:
- {rule: eviction-storm, because: no-victims-under-shared-guarantee}
