# For "promtool test rules". Each case has a job that must alert, beside near ones that must not.
rule_files: [alerts.yml]
tests:
  - name: died, finished, frozen and running
    interval: 1m
    input_series:
      - {series: 'mpit_up{mpit_job="died", rank="0"}', values: 1 0 0}
      - {series: 'mpit_comm_phase{mpit_job="died", rank="0", state="running"}', values: 1 1 1}
      - {series: 'mpit_heartbeat_age_seconds{mpit_job="died", rank="0"}', values: 0 60 120}
      - {series: 'mpit_up{mpit_job="finished", rank="0"}', values: 1 0 0}
      - {series: 'mpit_comm_phase{mpit_job="finished", rank="0", state="finalized"}', values: _ 1 1}
      - {series: 'mpit_up{mpit_job="frozen", rank="0"}', values: 1 1 1}
      - {series: 'mpit_heartbeat_age_seconds{mpit_job="frozen", rank="0"}', values: 0 60 120}
      - {series: 'mpit_up{mpit_job="running", rank="0"}', values: 1 1 1}
      - {series: 'mpit_heartbeat_age_seconds{mpit_job="running", rank="0"}', values: 0 3 0}
    promql_expr_test:
      - expr: ALERTS
        eval_time: 2m
        exp_samples:
          - labels: ALERTS{alertname="MpitRankDied", alertstate="firing", severity="critical", mpit_job="died", rank="0"}
            value: 1
          - labels: ALERTS{alertname="MpitRankFrozen", alertstate="firing", severity="warning", mpit_job="frozen", rank="0"}
            value: 1

  - name: stuck, uneven, and bound by messages or collectives
    interval: 1m
    input_series:
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="stuck", rank="0"}', values: 0+60x20}
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="stuck", rank="1"}', values: 0+60x20}
      - {series: 'mpit_comm_messages_received_total{mpit_job="stuck", rank="0"}', values: 7x20}
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="uneven", rank="0"}', values: 0+60x20}
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="uneven", rank="1"}', values: 0+1x20}
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="even", rank="0"}', values: 0+1x20}
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="messages", rank="0"}', values: 0+59x20}
      - {series: 'mpit_comm_messages_received_total{mpit_job="messages", rank="0"}', values: 0+1x20}
      - {series: 'mpit_comm_wait_time_seconds_total{mpit_job="collectives", rank="0"}', values: 0+59x20}
      - {series: 'mpit_comm_collectives_begun{mpit_job="collectives", rank="0"}', values: 0+1x20}
    promql_expr_test:
      - expr: ALERTS
        eval_time: 20m
        exp_samples:
          - labels: ALERTS{alertname="MpitJobStuck", alertstate="firing", severity="critical", mpit_job="stuck"}
            value: 1
          - labels: ALERTS{alertname="MpitRankSetsThePace", alertstate="firing", severity="info", mpit_job="uneven", rank="1"}
            value: 1

  - name: backlog and garbage
    interval: 1m
    input_series:
      - {series: 'mpit_comm_unexpected_queue_length{mpit_job="growing", rank="0"}', values: 0+5000x20}
      - {series: 'mpit_comm_unexpected_queue_length{mpit_job="draining", rank="0"}', values: 90000-1000x20}
      - {series: 'mpit_jvm_gc_time_seconds_total{mpit_job="collecting", rank="0"}', values: 0+20x20}
      - {series: 'mpit_jvm_gc_time_seconds_total{mpit_job="calm", rank="0"}', values: 0+2x20}
    promql_expr_test:
      - expr: ALERTS
        eval_time: 20m
        exp_samples:
          - labels: ALERTS{alertname="MpitBacklogGrows", alertstate="firing", severity="warning", mpit_job="growing", rank="0"}
            value: 1
          - labels: ALERTS{alertname="MpitGarbageCollectionHigh", alertstate="firing", severity="warning", mpit_job="collecting", rank="0"}
            value: 1
