import { randomUUID } from "node:crypto";
import type { Resources } from "@/lib/operations/context";
import { claimLease, type LeaseClaim, releaseLease } from "@/lib/operations/leases";

/** How long a job stands still after its process is killed. */
const LEASE_SECONDS = 10;

/**
 * Lets one server process at a time run a job. A process that stalls can lose its lease unawares, so the
 * job's steps must still be safe to run twice.
 */
export class Lease {
  private readonly claim: LeaseClaim;
  private renewals: NodeJS.Timeout | null = null;
  private renewing: Promise<void> = Promise.resolve();

  constructor(
    private readonly resources: Resources,
    name: string,
    seconds: number = LEASE_SECONDS,
  ) {
    this.claim = { name, holder: randomUUID(), seconds };
  }

  /** Whether this process has the lease, which it takes if it is free and then keeps until `release`. */
  async hold(): Promise<boolean> {
    if (this.renewals) return true;
    if (!(await claimLease(this.resources, this.claim))) return false;
    const renew = (): void => {
      this.renewing = this.renewing.then(() => this.renew());
    };
    this.renewals = setInterval(renew, (this.claim.seconds * 1000) / 3).unref();
    return true;
  }

  async release(): Promise<void> {
    if (!this.renewals) return;
    this.stopRenewing();
    await this.renewing;
    // If the database is away, the lease runs out by itself.
    await releaseLease(this.resources, this.claim).catch(() => {});
  }

  private async renew(): Promise<void> {
    if (!this.renewals) return;
    if (!(await claimLease(this.resources, this.claim).catch(() => false))) this.stopRenewing();
  }

  private stopRenewing(): void {
    if (this.renewals) clearInterval(this.renewals);
    this.renewals = null;
  }
}
