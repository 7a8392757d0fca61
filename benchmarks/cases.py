"""What the benchmark times on each link: sliders by name, the first point of a trace, a handle, or typed text."""

CASES = {
    "regression": "degree, lam, point training",
    "regression?data=auto&degree=10": "degree, lam, point training",
    "regression?data=co2&degree=10": "degree, lam, point training",
    "overfitting": "degree, lam, point training",
    "overfitting?data=auto": "degree, lam, point training",
    "overfitting?data=co2": "degree, point training",
    "overfitting?view=many-samples": "degree",
    "overfitting?view=second-descent": "degree, lam",
    "classification": "degree, lam, point A",
    "classification?model=knn": "k, point A",
    "classification?model=knn&data=penguins": "k",
    "classification?model=svm": "lam, point A",
    "classification?data=spirals&n=400&degree=6": "lam, point A",
    "clustering": "k, step, handle centroid-1, point any",
    "clustering?data=penguins&standardize=1": "k, handle centroid-1",
    "clustering?view=distance": "handle outlier",
    "clustering?view=failures": "strength",
    "clustering?view=photo": "k",
}
