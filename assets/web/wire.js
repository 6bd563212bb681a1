// The page's end of online play. The worker, and the module that it loads, are fetched only from here.

export class WireWorker {
  #worker = new Worker(new URL("wire-worker.js", import.meta.url), { type: "module" });

  /**
   * @param {Uint8Array} plan
   * @param {(event: Uint8Array, cause: string) => Uint8Array} hear Given an event, or else why the worker has failed.
   */
  constructor(plan, hear) {
    this.#worker.onmessage = ({ data }) => this.#worker.postMessage({ orders: hear(data, ""), isAnswer: true });
    this.#worker.onerror = (error) => {
      error.preventDefault();
      hear(new Uint8Array(), error.message ?? "its code could not be downloaded");
    };
    this.#worker.postMessage({ plan });
  }

  /** @param {Uint8Array} orders */
  give(orders) {
    this.#worker.postMessage({ orders, isAnswer: false });
  }

  // The worker ends by itself once it has said goodbye.
  close() {
    this.#worker.onmessage = null;
    this.#worker.onerror = (error) => error.preventDefault();
    this.#worker.postMessage({});
  }
}
