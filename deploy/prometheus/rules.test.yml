# promtool test rules rules.test.yml
rule_files: [rules.yml]

tests:
  - name: a stale job fires once for all instances, unless it is paused or silenced
    interval: 1m
    input_series:
      - { series: 'freshet_stale{job="freshet",instance="a",sync_job="orders"}', values: 0 1 0 1 1 }
      - { series: 'freshet_stale{job="freshet",instance="b",sync_job="orders"}', values: 0 1 0 1 1 }
      - {
          series: 'freshet_paused{job="freshet",instance="a",sync_job="orders"}',
          values: 0 0 0 1 0,
        }
      - {
          series: 'freshet_silenced{job="freshet",instance="a",sync_job="orders"}',
          values: 0 0 0 0 1,
        }
    alert_rule_test:
      - { alertname: FreshetJobStale, eval_time: 0m }
      - alertname: FreshetJobStale
        eval_time: 1m
        exp_alerts:
          - exp_labels: { job: freshet, sync_job: orders, severity: warning }
            exp_annotations:
              summary: orders is stale
              description: The dashboard and `freshet status` say which limit was passed.
      - { alertname: FreshetJobStale, eval_time: 2m }
      - { alertname: FreshetJobStale, eval_time: 3m }
      - { alertname: FreshetJobStale, eval_time: 4m }

  - name: a job that is stale because of another leaves the alert to that one
    interval: 1m
    input_series:
      - { series: 'freshet_stale{job="freshet",sync_job="totals"}', values: 1 1 }
      - { series: 'freshet_stale_upstream{job="freshet",sync_job="totals"}', values: 1 1 }
    alert_rule_test:
      - { alertname: FreshetJobStale, eval_time: 0m }

  - name: a held release fires once for all instances, until it is silenced or decided
    interval: 1m
    input_series:
      - { series: 'freshet_held{job="freshet",instance="a",sync_job="orders"}', values: 0 1 1 0 }
      - { series: 'freshet_held{job="freshet",instance="b",sync_job="orders"}', values: 0 1 1 0 }
      - { series: 'freshet_silenced{job="freshet",sync_job="orders"}', values: 0 0 1 0 }
    alert_rule_test:
      - { alertname: FreshetReleaseHeld, eval_time: 0m }
      - alertname: FreshetReleaseHeld
        eval_time: 1m
        exp_alerts:
          - exp_labels: { job: freshet, sync_job: orders, severity: warning }
            exp_annotations:
              summary: A release of orders is held
              description: It looks wrong, so the table is unchanged. Approve or discard it in the dashboard.
      - { alertname: FreshetReleaseHeld, eval_time: 2m }
      - { alertname: FreshetReleaseHeld, eval_time: 3m }

  - name: the runs that met a hold don't count as failing, even once it is approved
    interval: 1m
    input_series:
      - series: 'freshet_runs_total{job="freshet",sync_job="orders",status="INCOMPLETE"}'
        values: 0+1x10 10x10
      - { series: 'freshet_held{job="freshet",sync_job="orders"}', values: 1x10 0x10 }
      - { series: 'freshet_parked{job="freshet",sync_job="orders"}', values: 0x21 }
    alert_rule_test:
      - { alertname: FreshetRunsFailing, eval_time: 9m }
      - { alertname: FreshetRunsFailing, eval_time: 20m }

  - name: a broken file fires after five minutes
    interval: 1m
    input_series:
      - { series: 'freshet_invalid{job="freshet",sync_job="orders"}', values: 1x10 }
    alert_rule_test:
      - { alertname: FreshetJobInvalid, eval_time: 4m }
      - alertname: FreshetJobInvalid
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: freshet, sync_job: orders, severity: warning }
            exp_annotations:
              summary: The file of orders is broken
              description: The job can't run. `freshet check` says why.

  - name: failures add up over instances and statuses, and the third fires
    interval: 1m
    input_series:
      - series: 'freshet_runs_total{job="freshet",instance="a",sync_job="orders",status="FAILED"}'
        values: 0x9 1x9 2x80
      - series: 'freshet_runs_total{job="freshet",instance="b",sync_job="orders",status="INCOMPLETE"}'
        values: 0x29 1x70
      - series: 'freshet_runs_total{job="freshet",instance="a",sync_job="orders",status="SUCCESS"}'
        values: 0+1x100
    alert_rule_test:
      - { alertname: FreshetRunsFailing, eval_time: 29m }
      - alertname: FreshetRunsFailing
        eval_time: 30m
        exp_alerts:
          - exp_labels: { job: freshet, sync_job: orders, severity: info }
            exp_annotations:
              summary: Three or more runs of orders failed within an hour
              description: Each run's record has the reason and the end of its log.
      - { alertname: FreshetRunsFailing, eval_time: 75m }

  - name: it is down only when every instance is
    interval: 1m
    input_series:
      - { series: 'up{job="freshet",instance="a"}', values: 0x10 }
      - { series: 'up{job="freshet",instance="b"}', values: 1x4 0x5 }
    alert_rule_test:
      - { alertname: FreshetDown, eval_time: 6m }
      - alertname: FreshetDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { job: freshet, severity: critical }
            exp_annotations: &down
              summary: No instance of Freshet can be scraped
              description: Jobs may be neither run nor watched.

  - name: it is down too when there is no target at all
    interval: 1m
    input_series:
      - { series: 'up{job="other"}', values: 1x5 }
    alert_rule_test:
      - alertname: FreshetDown
        eval_time: 2m
        exp_alerts:
          - { exp_labels: { severity: critical }, exp_annotations: *down }

  - name: a failing store fires alone, though it stops the loops
    interval: 1m
    input_series:
      - { series: 'freshet_store_up{job="freshet",instance="a"}', values: 1 0x10 }
      - { series: 'freshet_loop_silence_seconds{job="freshet",loop="monitor"}', values: 0+60x10 }
    alert_rule_test:
      - { alertname: FreshetStoreDown, eval_time: 2m }
      - alertname: FreshetStoreDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: freshet, severity: critical }
            exp_annotations:
              summary: Freshet can't read its history store
              description: No job starts, and freshness is unknown. The server's log has the cause.
      - { alertname: FreshetLoopStuck, eval_time: 5m }

  - name: a monitor that ticks nowhere fires
    interval: 1m
    input_series:
      - series: 'freshet_loop_silence_seconds{job="freshet",instance="a",loop="monitor"}'
        values: 0+60x10
      - series: 'freshet_loop_silence_seconds{job="freshet",instance="b",loop="monitor"}'
        values: 0x4 60+60x5
      - { series: 'freshet_store_up{job="freshet",instance="a"}', values: 1x10 }
    alert_rule_test:
      - { alertname: FreshetLoopStuck, eval_time: 5m }
      - alertname: FreshetLoopStuck
        eval_time: 7m
        exp_alerts:
          - exp_labels: { job: freshet, loop: monitor, severity: critical }
            exp_annotations:
              summary: Freshet's monitor ticks on no instance
              description: The server answers, but doesn't do its work. Its log has the cause.

  - name: a channel fires after ten minutes of failure, not after a hiccup
    interval: 1m
    input_series:
      - { series: 'freshet_channel_up{job="freshet",channel="ops"}', values: 0x15 }
      - { series: 'freshet_channel_up{job="freshet",channel="mail"}', values: 0x4 1 0x10 }
    alert_rule_test:
      - alertname: FreshetChannelFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: freshet, channel: ops, severity: warning }
            exp_annotations:
              summary: Freshet's alerts don't reach ops
              description: '`freshet test-alert ops` shows the error.'
