# Alert rules for Prometheus. docs/monitoring.md says what to do about each.
groups:
  - name: mpit
    rules:
      - record: rank:mpit_wait_share:rate2m
        expr: sum by (instance, mpit_job, rank) (rate(mpit_comm_wait_time_seconds_total[2m]))

      - alert: MpitRankDied
        expr: mpit_up == 0 unless ignoring (state) mpit_comm_phase{state="finalized"} == 1
        labels: {severity: critical}
        annotations:
          summary: Rank {{ $labels.rank }} of {{ $labels.mpit_job }} ended without Finalize.

      - alert: MpitRankFrozen
        expr: mpit_heartbeat_age_seconds > 60 and mpit_up == 1
        labels: {severity: warning}
        annotations:
          summary: Rank {{ $labels.rank }} of {{ $labels.mpit_job }} has not run for over a minute.

      - alert: MpitJobStuck
        expr: |
          min by (mpit_job) (rank:mpit_wait_share:rate2m) > 0.95
            unless sum by (mpit_job) (rate(mpit_comm_messages_received_total[2m])) > 0
            unless sum by (mpit_job) (changes(mpit_comm_collectives_begun[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: Every rank of {{ $labels.mpit_job }} waits, and nothing arrives. Run mpit queues.

      - alert: MpitRankSetsThePace
        expr: |
          rank:mpit_wait_share:rate2m < 0.1
            and on (mpit_job) avg by (mpit_job) (rank:mpit_wait_share:rate2m) > 0.4
        for: 15m
        labels: {severity: info}
        annotations:
          summary: Rank {{ $labels.rank }} of {{ $labels.mpit_job }} works while the others wait.

      - alert: MpitBacklogGrows
        expr: |
          sum by (instance, mpit_job, rank) (mpit_comm_unexpected_queue_length) > 10000
            and sum by (instance, mpit_job, rank) (delta(mpit_comm_unexpected_queue_length[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Messages reach rank {{ $labels.rank }} of {{ $labels.mpit_job }} faster than it receives them.

      - alert: MpitGarbageCollectionHigh
        expr: rate(mpit_jvm_gc_time_seconds_total[5m]) > 0.2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Rank {{ $labels.rank }} of {{ $labels.mpit_job }} spends over a fifth of its time collecting garbage.
