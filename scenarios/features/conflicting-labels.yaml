name: conflicting-labels
description: A pod has labels that name another application and another queue than its annotations do.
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
- {name: node, cpu: 1}
steps:
- at: 0s
  submit: {name: job, queue: root.a, cpu: 1, labels: {applicationId: legacy, queue: root.b}}
settle: 10s
outcome:
- {pods: job-*, state: running}
