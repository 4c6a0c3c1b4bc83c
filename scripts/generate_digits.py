"""Store the generated training digits. Run it after a change to the styles or to the pen."""

import numpy as np

from seqmnist.data.generated import POOL_FILE, POOL_SIZE, write_digits

if __name__ == "__main__":
    pool = write_digits(POOL_SIZE)
    np.savez_compressed(POOL_FILE, pixels=pool.pixels, labels=pool.labels)
