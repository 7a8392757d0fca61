"""Standalone programs that fit each model, and define `log_p` for it."""

from textwrap import dedent

from core.mixture import FLOOR, WIDE, collapsed
from pages.density.models import MODEL, data_of, histogram, kernels, run, step_shown
from ui.script import Script, script
from ui.settings import Values

HISTOGRAM = """
    def log_p(at, d):
        bins = np.floor((np.vstack([x[:, :d], at[:, :d]]) - origin[:d]) / width[:d])
        own, asked = np.split(np.unique(bins, axis=0, return_inverse=True)[1], [len(x)])
        share = np.bincount(own, minlength=len(bins))[asked] / len(x)
        with np.errstate(divide="ignore"):  # an empty bin has log 0
            return np.log(share) - np.log(width[:d]).sum()
"""
KERNELS = """
    def log_p(at, d):
        bumps = [norm.logpdf(place[:d], x[:, :d], h[:d]).sum(axis=1) for place in at]
        return logsumexp(bumps, axis=1) - np.log(len(x))
"""
GAUSSIAN = f"""
    center, spread = x.mean(axis=0), x.std(axis=0)
    model = GaussianMixture(1, reg_covar={FLOOR}).fit((x - center) / spread)  # a floor on the variance

    def log_p(at, d):
        shape = Covariance.from_cholesky(np.linalg.cholesky(model.covariances_[0, :d, :d]))
        bell = multivariate_normal(model.means_[0, :d], shape)
        return np.atleast_1d(bell.logpdf((at[:, :d] - center[:d]) / spread[:d])) - np.log(spread[:d]).sum()
"""
MIXTURE = f"""
    # The weights, means and covariances above are EM's start, on standardized columns.
    center, spread = x.mean(axis=0), x.std(axis=0)
    z = (x - center) / spread

    def log_joint(z, d):
        shapes = [Covariance.from_cholesky(np.linalg.cholesky(c[:d, :d])) for c in covariances]
        parts = [multivariate_normal(m[:d], shape).logpdf(z) for m, shape in zip(means, shapes)]
        return np.log(weights)[:, None] + np.reshape(parts, (len(weights), -1))

    for _ in range(steps):
        r = softmax(log_joint(z, z.shape[1]), axis=0)  # the E-step; the M-step follows
        weights, means = r.mean(axis=1), r @ z / r.sum(axis=1)[:, None]
        covariances = [np.cov(z.T, aweights=shares, bias=True) for shares in r]
        covariances = [c + {FLOOR} * max(1, c.max() / {WIDE}) * np.eye(z.shape[1]) for c in covariances]

    def log_p(at, d):
        return logsumexp(log_joint((at[:, :d] - center[:d]) / spread[:d], d), axis=0) - np.log(spread[:d]).sum()
"""


def model_script(s: Values, ending: str, **values: object) -> Script:
    """The ending may call log_p(at, d): the log-density of the first d columns of `at`."""
    if s[MODEL] == "histogram":
        imports, body = "", HISTOGRAM
        values |= {"origin": histogram(s).origin, "width": histogram(s).width}
    elif s[MODEL] == "kde":
        imports, body = "from scipy.special import logsumexp\nfrom scipy.stats import norm", KERNELS
        values |= {"h": kernels(s).h}
    elif s[MODEL] == "gaussian":
        imports = "from scipy.stats import Covariance, multivariate_normal\nfrom sklearn.mixture import GaussianMixture"
        body = GAUSSIAN
    else:
        imports = (
            "from scipy.special import logsumexp, softmax\nfrom scipy.stats import Covariance, multivariate_normal"
        )
        body = MIXTURE
        values |= vars(run(s).states[0]) | {"steps": step_shown(s)}
        if collapsed(run(s).states[step_shown(s)]):
            body = f"    # A component collapses here, so the numbers depend on rounding, and may differ.{body}"
    return script(imports, f"{dedent(body)}\n{dedent(ending).strip()}", x=data_of(s).train.x, **values)
