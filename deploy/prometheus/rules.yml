# Alert rules for Freshet. They expect its scrape job's name to start with `freshet`.
# All instances give the same gauges, so each rule drops `instance` and fires once.
groups:
  - name: freshet-data
    rules:
      - alert: FreshetJobStale
        expr: |
          max by (job, sync_job) (freshet_stale) == 1
          unless max by (job, sync_job) (freshet_paused + freshet_silenced) > 0
          unless max by (job, sync_job) (freshet_stale_upstream) > 0
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.sync_job }} is stale'
          description: The dashboard and `freshet status` say which limit was passed.

      - alert: FreshetReleaseHeld
        expr: |
          max by (job, sync_job) (freshet_held) == 1
          unless max by (job, sync_job) (freshet_silenced) > 0
        labels:
          severity: warning
        annotations:
          summary: A release of {{ $labels.sync_job }} is held
          description: It looks wrong, so the table is unchanged. Approve or discard it in the dashboard.

      - alert: FreshetJobInvalid
        expr: |
          max by (job, sync_job) (freshet_invalid) == 1
          unless max by (job, sync_job) (freshet_paused + freshet_silenced) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The file of {{ $labels.sync_job }} is broken
          description: The job can't run. `freshet check` says why.

      # Two failures in an hour come to a little over 2, as `increase` extrapolates.
      # The runs of a job that is held or parked are incomplete until that ends, which is no news.
      - alert: FreshetRunsFailing
        expr: |
          sum by (job, sync_job) (increase(freshet_runs_total{status=~"FAILED|INCOMPLETE"}[1h])) > 2.5
          unless max by (job, sync_job) (freshet_paused + freshet_silenced) > 0
          unless max by (job, sync_job) (max_over_time(freshet_held[1h]) + max_over_time(freshet_parked[1h])) > 0
        labels:
          severity: info
        annotations:
          summary: Three or more runs of {{ $labels.sync_job }} failed within an hour
          description: Each run's record has the reason and the end of its log.

  # While one of these fires, a stale job may raise no alert.
  - name: freshet-watcher
    rules:
      - alert: FreshetDown
        expr: max by (job) (up{job=~"freshet.*"}) == 0 or absent(up{job=~"freshet.*"})
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No instance of Freshet can be scraped
          description: Jobs may be neither run nor watched.

      - alert: FreshetStoreDown
        expr: max by (job) (freshet_store_up) == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: Freshet can't read its history store
          description: No job starts, and freshness is unknown. The server's log has the cause.

      - alert: FreshetLoopStuck
        expr: |
          min by (job, loop) (freshet_loop_silence_seconds) > 60
          unless on (job) max by (job) (freshet_store_up) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Freshet's {{ $labels.loop }} ticks on no instance
          description: The server answers, but doesn't do its work. Its log has the cause.

      - alert: FreshetChannelFailing
        expr: max by (job, channel) (freshet_channel_up) == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Freshet's alerts don't reach {{ $labels.channel }}
          description: '`freshet test-alert {{ $labels.channel }}` shows the error.'
