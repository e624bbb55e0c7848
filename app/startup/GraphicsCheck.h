#pragma once

#include "core/base/Result.h"

#include <memory>

class QApplication;

namespace bw {

// Qt aborts when it finds no display, and for some drivers when it finds no OpenGL. During these
// two calls the program then says why and exits with status 1.

/// `argc` must outlive the application.
[[nodiscard]] std::unique_ptr<QApplication> connectToDisplay(int& argc, char** argv);

/// Fails if no context of OpenGL 3.3 can be had.
Status checkOpenGl();

} // namespace bw
