#pragma once

namespace shapeseek::io {

// The other side of IsolatedReader: answers the requests on a socket until that is closed.
void answerReadRequests(int socket);

}  // namespace shapeseek::io
