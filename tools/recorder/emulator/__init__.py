"""moto on 127.0.0.1, with the load-balancer behaviour it lacks and a traffic observer.

Every patch in this package is our model of AWS, not evidence about AWS.
"""

import os

# moto reads these when it is imported.
os.environ.setdefault("MOTO_ACM_VALIDATION_WAIT", "0")
os.environ.setdefault("AWS_EC2_METADATA_DISABLED", "true")
