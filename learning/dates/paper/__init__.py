"""The method of Hiroshima et al.: five groups of features under one SVM."""
