name: restart-rejects-running-gang
description: >-
  A max is lowered below the size of a gang that runs. After a restart the gang is rejected, and its pods are failed.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: spark, resources: {max: {vcore: 4}}}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 3, cpu: 1, gang: {minMember: 3, timeout: 10m, style: Soft}}
- at: 10s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: spark, resources: {max: {vcore: 2}}}
- at: 14s
  restart: {down: 1s}
settle: 10s
require: [gang-started]
expect:
- {rule: running-pod-failed, because: admit-running-apps}
# Once it is admitted, the gang meets this defect.
- {rule: started-gang-held, because: keep-started-gang, sometimes: true}
