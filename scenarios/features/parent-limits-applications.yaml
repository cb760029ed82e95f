name: parent-limits-applications
description: A parent's maxapplications holds back applications whose own leaves have a slot free.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: team
        maxapplications: 2
        queues:
        - {name: a, maxapplications: 2}
        - {name: b, maxapplications: 2}
nodes:
- {name: node, cpu: 3}
- {name: small, count: 2, cpu: 1}
steps:
- at: 0s
  submit: {name: first, queue: root.team.a, cpu: 2, duration: 14s}
- at: 0s
  submit: {name: first-helper, app: first, queue: root.team.a, cpu: 500m}
- at: 4s
  submit: {name: reserver, queue: root.team.b, cpu: 2}
- at: 10s
  submit: {name: second, queue: root.team.a, cpu: 500m}
- at: 14s
  submit: {name: third, queue: root.team.b, cpu: 500m}
settle: 10s
require: [waiting]
outcome:
- {pods: reserver-0, state: running}
- {pods: third-0, state: pending}
