/** Every key that `for…in` finds on a context in either of two browsers, apart from WebGL's constants. */

export const BROWSERS_WITH_KNOWN_KEYS = 'Chromium 156 or Firefox 153';

const keys = (list: string): string[] => list.trim().split(/\s+/);

export const KEYS_OF_2D: readonly string[] = keys(`
  arc arcTo beginPath bezierCurveTo canvas clearRect clip closePath createConicGradient createImageData
  createLinearGradient createPattern createRadialGradient direction drawFocusIfNeeded drawImage ellipse fill fillRect
  fillStyle fillText filter font fontKerning fontStretch fontVariantCaps getContextAttributes getImageData getLineDash
  getTransform globalAlpha globalCompositeOperation imageSmoothingEnabled imageSmoothingQuality isContextLost
  isPointInPath isPointInStroke lang letterSpacing lineCap lineDashOffset lineJoin lineTo lineWidth measureText
  miterLimit moveTo putImageData quadraticCurveTo rect reset resetTransform restore rotate roundRect save scale
  setLineDash setTransform shadowBlur shadowColor shadowOffsetX shadowOffsetY stroke strokeRect strokeStyle strokeText
  textAlign textBaseline textRendering transform translate wordSpacing
`);

export const KEYS_OF_WEBGL: readonly string[] = keys(`
  activeTexture attachShader bindAttribLocation bindBuffer bindFramebuffer bindRenderbuffer bindTexture blendColor
  blendEquation blendEquationSeparate blendFunc blendFuncSeparate bufferData bufferSubData canvas
  checkFramebufferStatus clear clearColor clearDepth clearStencil colorMask compileShader compressedTexImage2D
  compressedTexSubImage2D copyTexImage2D copyTexSubImage2D createBuffer createFramebuffer createProgram
  createRenderbuffer createShader createTexture cullFace deleteBuffer deleteFramebuffer deleteProgram
  deleteRenderbuffer deleteShader deleteTexture depthFunc depthMask depthRange detachShader disable
  disableVertexAttribArray drawArrays drawElements drawingBufferColorSpace drawingBufferFormat drawingBufferHeight
  drawingBufferStorage drawingBufferWidth enable enableVertexAttribArray finish flush framebufferRenderbuffer
  framebufferTexture2D frontFace generateMipmap getActiveAttrib getActiveUniform getAttachedShaders getAttribLocation
  getBufferParameter getContextAttributes getError getExtension getFramebufferAttachmentParameter getParameter
  getProgramInfoLog getProgramParameter getRenderbufferParameter getShaderInfoLog getShaderParameter
  getShaderPrecisionFormat getShaderSource getSupportedExtensions getTexParameter getUniform getUniformLocation
  getVertexAttrib getVertexAttribOffset hint isBuffer isContextLost isEnabled isFramebuffer isProgram isRenderbuffer
  isShader isTexture lineWidth linkProgram pixelStorei polygonOffset readPixels renderbufferStorage sampleCoverage
  scissor shaderSource stencilFunc stencilFuncSeparate stencilMask stencilMaskSeparate stencilOp stencilOpSeparate
  texImage2D texParameterf texParameteri texSubImage2D uniform1f uniform1fv uniform1i uniform1iv uniform2f uniform2fv
  uniform2i uniform2iv uniform3f uniform3fv uniform3i uniform3iv uniform4f uniform4fv uniform4i uniform4iv
  uniformMatrix2fv uniformMatrix3fv uniformMatrix4fv unpackColorSpace useProgram validateProgram vertexAttrib1f
  vertexAttrib1fv vertexAttrib2f vertexAttrib2fv vertexAttrib3f vertexAttrib3fv vertexAttrib4f vertexAttrib4fv
  vertexAttribPointer viewport
`);

export const KEYS_ADDED_IN_WEBGL_2: readonly string[] = keys(`
  beginQuery beginTransformFeedback bindBufferBase bindBufferRange bindSampler bindTransformFeedback bindVertexArray
  blitFramebuffer clearBufferfi clearBufferfv clearBufferiv clearBufferuiv clientWaitSync compressedTexImage3D
  compressedTexSubImage3D copyBufferSubData copyTexSubImage3D createQuery createSampler createTransformFeedback
  createVertexArray deleteQuery deleteSampler deleteSync deleteTransformFeedback deleteVertexArray drawArraysInstanced
  drawBuffers drawElementsInstanced drawRangeElements endQuery endTransformFeedback fenceSync framebufferTextureLayer
  getActiveUniformBlockName getActiveUniformBlockParameter getActiveUniforms getBufferSubData getFragDataLocation
  getIndexedParameter getInternalformatParameter getQuery getQueryParameter getSamplerParameter getSyncParameter
  getTransformFeedbackVarying getUniformBlockIndex getUniformIndices invalidateFramebuffer invalidateSubFramebuffer
  isQuery isSampler isSync isTransformFeedback isVertexArray pauseTransformFeedback readBuffer
  renderbufferStorageMultisample resumeTransformFeedback samplerParameterf samplerParameteri texImage3D texStorage2D
  texStorage3D texSubImage3D transformFeedbackVaryings uniform1ui uniform1uiv uniform2ui uniform2uiv uniform3ui
  uniform3uiv uniform4ui uniform4uiv uniformBlockBinding uniformMatrix2x3fv uniformMatrix2x4fv uniformMatrix3x2fv
  uniformMatrix3x4fv uniformMatrix4x2fv uniformMatrix4x3fv vertexAttribDivisor vertexAttribI4i vertexAttribI4iv
  vertexAttribI4ui vertexAttribI4uiv vertexAttribIPointer waitSync
`);
