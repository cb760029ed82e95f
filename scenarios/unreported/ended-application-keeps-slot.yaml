name: ended-application-keeps-slot
description: >-
  An application's last running pod ends, and then its waiting pod is deleted. It counts against its user's maxapplications for good.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - name: lab
        limits:
        - {users: [kim], maxapplications: 1}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: driver, app: first, queue: root.lab, user: kim, cpu: 1}
- at: 0s
  submit: {name: executor, app: first, queue: root.lab, user: kim, cpu: 8}
- at: 6s
  finish: {pods: driver-*}
- at: 8s
  delete: {pods: executor-*}
- at: 10s
  submit: {name: second, queue: root.lab, user: kim, cpu: 1}
settle: 40s
expect:
- {rule: fitting-ask-waits, because: refund-limits-at-end}
