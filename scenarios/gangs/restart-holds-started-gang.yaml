name: restart-holds-started-gang
description: After a restart a running gang reserves again. The core does not count its members until that is over.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: spark}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 2, cpu: 2, gang: {minMember: 2, timeout: 10m, style: Soft}}
- at: 9s
  restart: {down: 1s}
settle: 10s
require: [gang-started]
expect:
- {rule: started-gang-held, because: keep-started-gang}
- {rule: allocation-missing, because: keep-started-gang}
