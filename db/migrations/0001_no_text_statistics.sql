-- The planner's statistics keep sample values, which would outlive an erasure in pg_stats.
ALTER TABLE "memories"
  ALTER COLUMN "body" SET STATISTICS 0,
  ALTER COLUMN "fingerprint" SET STATISTICS 0,
  ALTER COLUMN "terms" SET STATISTICS 0,
  ALTER COLUMN "tags" SET STATISTICS 0,
  ALTER COLUMN "metadata" SET STATISTICS 0,
  ALTER COLUMN "session_id" SET STATISTICS 0,
  ALTER COLUMN "evidence" SET STATISTICS 0,
  ALTER COLUMN "claimed_admission" SET STATISTICS 0;
--> statement-breakpoint
ALTER TABLE "ledger" ALTER COLUMN "reason" SET STATISTICS 0, ALTER COLUMN "evidence" SET STATISTICS 0;
--> statement-breakpoint
ALTER TABLE "scopes" ALTER COLUMN "subject" SET STATISTICS 0;
--> statement-breakpoint
ALTER TABLE "keys" ALTER COLUMN "subject" SET STATISTICS 0;
