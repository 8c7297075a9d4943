// Stands in for the parts of features that a bundle leaves out.
throw new Error("This part of Lorepin is not in this bundle.");
