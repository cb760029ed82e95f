name: preemption-switched-on-and-off
description: >-
  A reload turns preemption on, and the waiting ask takes a victim. The next turns it off, and a second ask waits.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: prod, resources: {guaranteed: {vcore: 3}}}
      - {name: batch}
nodes:
- {name: node, cpu: 4}
steps:
- at: 0s
  submit: {name: fill, queue: root.batch, count: 4, cpu: 1}
- at: 5s
  submit: {name: first, queue: root.prod, cpu: 1}
- at: 11s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: prod, resources: {guaranteed: {vcore: 3}}}
          - {name: batch}
- at: 16s
  reload:
    queues:
      partitions:
      - name: default
        preemption: {enabled: false}
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: prod, resources: {guaranteed: {vcore: 3}}}
          - {name: batch}
- at: 18s
  submit: {name: second, queue: root.prod, cpu: 1}
settle: 10s
require: [preemption, waiting]
outcome:
- {pods: first-*, state: running}
- {pods: second-*, state: pending}
- {evictions: 1}
